import "./ui";
import "./shell/shell.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { Router } from "wouter";
import { App } from "./App";
import { base, cache } from "./data/client";
import { restoreTheme } from "./shell/theme";
import { Toasts } from "./ui";

restoreTheme();

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={cache}>
    <Router base={`${base.pathname}explorer`}>
      <App />
      <Toasts />
    </Router>
  </QueryClientProvider>,
);
