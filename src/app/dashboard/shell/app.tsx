import { type ReactNode, useEffect, useRef } from "react";
import { Link, useLocation } from "wouter";
import { hasStatus } from "../api/client.js";
import { useLiveUpdates } from "../api/live.js";
import { useCanChange, useSession } from "../api/session.js";
import { useStatus } from "../api/status.js";
import { Modal } from "../ui/modal.js";
import { Notices } from "../ui/notices.js";
import { Callout } from "../ui/page.js";
import { Loaded } from "../ui/states.js";
import { CrashGuard } from "./crash-guard.js";
import { MonitorTrouble } from "./monitor-trouble.js";
import { Routes } from "./routes.js";
import { Sidebar } from "./sidebar.js";
import { SignIn } from "./sign-in.js";

/** Where Back or Forward last led. The browser restores the scrolling there itself. */
let poppedPath: string | undefined;
addEventListener("popstate", () => {
  poppedPath = location.pathname;
});

export function App(): ReactNode {
  const status = useStatus();
  const session = useSession();
  const isSignedOut = hasStatus(status.error, 401);
  if (status.data && session.data)
    return <Shell isDemo={status.data.isDemo} isAway={status.isError && !isSignedOut} isSignedOut={isSignedOut} />;
  if (isSignedOut)
    return (
      <main className="alone">
        <SignIn />
      </main>
    );
  return (
    <main className="alone">
      <title>Crosscurrent</title>
      <h1 className="unseen">Crosscurrent</h1>
      <Loaded<unknown> query={status.data ? session : status}>{() => null}</Loaded>
    </main>
  );
}

function Shell({ isDemo, isAway, isSignedOut }: Record<"isDemo" | "isAway" | "isSignedOut", boolean>): ReactNode {
  const [path] = useLocation();
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(path);
  const canChange = useCanChange();
  useLiveUpdates(!isSignedOut);

  // A new page starts at its top, for the eye and for the keyboard, as it would after a real load.
  useEffect(() => {
    if (shownPath.current === path) return;
    shownPath.current = path;
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
    if (poppedPath !== location.pathname) scrollTo(0, 0);
    poppedPath = undefined;
  }, [path]);

  return (
    <div className="shell">
      <Sidebar isAway={isAway} />
      <main id="main" ref={main} tabIndex={-1}>
        {isDemo && (
          <p className="demo-mark">
            <b>Demo</b> Every outlet, company and story here is invented.{" "}
            <Link href="/brief">Read this week’s brief</Link>
          </p>
        )}
        {!canChange && (
          <p className="read-only-mark">
            <b>Read only</b> You can look at everything, and change nothing. Read marks are the owner’s.
          </p>
        )}
        {isAway && <Callout tone="bad">The monitor does not answer. This page will catch up when it is back.</Callout>}
        {!isAway && <MonitorTrouble />}
        <CrashGuard key={path}>
          <Routes />
        </CrashGuard>
      </main>
      <Notices />
      {/* It covers the page rather than replacing it, so what was typed there stays. */}
      {isSignedOut && (
        <Modal className="alone" aria-label="Sign in" onDismiss={() => {}}>
          <SignIn />
        </Modal>
      )}
    </div>
  );
}
