import type { View } from "../shell/view";

export const consoleViews: View[] = [];
