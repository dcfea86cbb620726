// A served page reloads by itself once the server has lost it, it may have missed a message, or its language has changed.
// The work is in the store, so a reload loses nothing. This needs no widget, and so is part of the page.
(() => {
  const ASK_EVERY_MS = 2500;
  const ANSWER_WITHIN_MS = 8000;
  const LOAD_WITHIN_MS = 90_000;
  const SEND_WITHIN_MS = 1500;
  const SETTLE_MS = 300;
  const COOL_OFF_MS = 10_000;
  const LEAVE_WITHIN_MS = 10_000;
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const words = JSON.parse(document.getElementById("mnb-words").textContent);
  const tr = (message) => words[message] ?? message;
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const curtain = document.getElementById("mnb-curtain");

  document.body.setAttribute("data-comes-back", "");
  if (new URLSearchParams(location.search).has("token")) history.replaceState(null, "", location.pathname);

  // Voilà ends the page as soon as she starts to leave, and a reload then would bring her back.
  let leavingUntil = 0;
  addEventListener("beforeunload", () => (leavingUntil = performance.now() + LEAVE_WITHIN_MS));

  let isShown = false; // the server holds back its updates until the widgets are built
  const focusFirstBox = setInterval(() => {
    if (!document.querySelector(".mnb-app")) return;
    if (!isShown) {
      isShown = true;
      standing();
    }
    document.querySelector(".mnb-first-box input")?.focus();
    if (document.querySelector(".mnb-floor > *, .mnb-teaching")) clearInterval(focusFirstBox);
  }, 50);

  async function standing() {
    const abort = new AbortController();
    setTimeout(() => abort.abort(), ANSWER_WITHIN_MS);
    try {
      const reply = await fetch(`${baseUrl}api/kernels/${kernelId}/standing${isShown ? "?shown=1" : ""}`, { signal: abort.signal });
      return (await reply.json()).standing;
    } catch {
      return "unreachable"; // a reload now would leave the browser on its own error page for good
    }
  }

  function bringDownCurtain(text, buttonLabel) {
    curtain.classList.add("mnb-down");
    curtain.querySelector("p").textContent = text;
    if (!buttonLabel) return;
    const button = Object.assign(document.createElement("button"), { textContent: buttonLabel });
    button.onclick = () => location.reload();
    curtain.querySelector("progress").replaceWith(button);
  }

  // Whoever signs in or out may change the language.
  let askNow;
  addEventListener("mnb-ask-now", () => askNow());
  addEventListener("click", ({ target }) => target.matches?.(".mnb-seating button") && setTimeout(() => askNow(), SETTLE_MS), { capture: true });

  async function watch() {
    const began = performance.now();
    for (;;) {
      await Promise.race([sleep(ASK_EVERY_MS), new Promise((resolve) => (askNow = resolve))]);
      if (document.hidden) continue;
      const now = await standing();
      const isStuck = performance.now() - began > LOAD_WITHIN_MS && !document.querySelector(".mnb-app");
      if (now === "unreachable" || (now === "well" && !isStuck)) continue;
      if (now === "replaced") return bringDownCurtain(tr("This page is open in another tab."), tr("Use this tab"));
      if (now === "flooded") {
        bringDownCurtain(tr("Too many messages came from this device. It will carry on in a few seconds."));
        await sleep(COOL_OFF_MS);
      } else if (now === "cut") {
        window.dispatchEvent(new Event("mnb-reconnect")); // what was typed as the line went is still waiting
        await sleep(SEND_WITHIN_MS);
      } else if (now === "reworded") {
        document.activeElement.blur(); // which sends what was being typed, in time for the next page
        await sleep(SETTLE_MS);
      }
      if ((await standing()) !== "unreachable" && performance.now() > leavingUntil) return location.reload();
    }
  }
  watch();
})();
