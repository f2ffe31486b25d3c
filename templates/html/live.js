// Under `moot serve`: load the page again when the record has grown, but not under a reader's hands.
setInterval(async () => {
  const busy = document.hidden || !byId("card").hidden || !getSelection().isCollapsed;
  if (busy || document.querySelector(".earlier, #filter:focus-within")) return;
  const reply = await fetch("head").catch(() => null);
  byId("live").classList.toggle("lost", !reply?.ok);
  if (reply?.ok && (await reply.text()) !== byId("live").dataset.head) {
    rememberScroll();
    location.reload();
  }
}, 2000);
