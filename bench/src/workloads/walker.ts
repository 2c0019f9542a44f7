/** The body that every workload is made of, in blocks and seconds. Its gravity and step are the engine's defaults. */
export const WALKER = { width: 0.6, height: 1.8, eyeHeight: 1.62, speed: 4.3, gravity: 28, stepHeight: 1 } as const;
