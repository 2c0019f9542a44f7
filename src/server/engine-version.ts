/** The package's version. A recording replays only on the version that made it. */
export const ENGINE_VERSION = "0.1.0";
