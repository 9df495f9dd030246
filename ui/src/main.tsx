import "./design/base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createClient, followEngine } from "./api/live";
import { App } from "./app/App";
import { toastFailure } from "./components/toasts";

const container = document.getElementById("root");
if (!container) throw new Error("index.html has no #root");

const client = createClient();

// Listen before the first fetch, so that no change falls between the two.
await followEngine(client).catch((reason: unknown) => {
  toastFailure({ message: `Live updates are off until Filewright restarts. ${String(reason)}` });
});

createRoot(container).render(
  <StrictMode>
    <QueryClientProvider client={client}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
