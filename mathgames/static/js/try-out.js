// The card that pupils try before a table of Hamster Shopping begins: notes, then card, then nuts.
document.getElementById("board").addEventListener("click", ({ target }) => {
  const tryOut = target.closest(".try-out");
  if (!tryOut || !target.closest("input, button")) return;
  const notes = [...tryOut.querySelectorAll("input")];
  const isExact = notes.every((note) => note.checked === "wanted" in note.dataset);
  const stage = !isExact ? "notes" : target.closest("button") ? "won" : "card";
  const prompt = tryOut.querySelector(".prompt");
  tryOut.dataset.stage = stage;
  prompt.textContent = prompt.dataset[stage];
  if (!isExact && target.closest("button")) {
    const ware = tryOut.querySelector(".ware");
    ware.classList.add("is-missed");
    setTimeout(() => ware.classList.remove("is-missed"), 400);
  }
  tryOut.dispatchEvent(new Event("reworded", { bubbles: true }));
});
