const SVG = "http://www.w3.org/2000/svg";

/** Draws SVG path data in a square of 24, as a line in the colour of the text. */
export function lineIcon(pathData: string): SVGElement {
  const [icon, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  icon.setAttribute("viewBox", "0 0 24 24");
  icon.setAttribute("class", "icon");
  icon.ariaHidden = "true";
  path.setAttribute("d", pathData);
  icon.append(path);
  return icon;
}

export const ICONS = {
  jump: "M12 17V5M6.5 10.5 12 5l5.5 5.5M6 20h12",
  crouch: "M12 4v12M6.5 10.5 12 16l5.5-5.5M6 20h12",
  break: "M4 20 16.5 7.5M8 4.5c6-1.5 13 5.5 11.5 11.5C17 11 13 7 8 4.5Z",
  place: "M12 3l8 4.5v9L12 21l-8-4.5v-9ZM4 7.5l8 4.5 8-4.5M12 12v9",
  use: "M8 14V6M11.3 11V3.5M14.7 11V4.5M18 7.5V15c0 8-9 7-11 3l-3-5.5",
  camera: "M3 8h4l2-3h6l2 3h4v11H3ZM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  command: "M15 4 9 20",
  menu: "M4 7h16M4 12h16M4 17h16",
} as const;
