import "@fontsource-variable/inter/wght.css";
import "./tokens.css";
import "./base.css";
import "./controls.css";
import "./surfaces.css";
import "./overlays.css";

export * from "./Badge";
export * from "./Button";
export * from "./Copy";
export * from "./Dialog";
export * from "./Fields";
export * from "./Form";
export * from "./format";
export * from "./Menu";
export * from "./Page";
export * from "./States";
export * from "./Table";
export * from "./Toasts";
