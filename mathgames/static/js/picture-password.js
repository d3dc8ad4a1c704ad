// Numbers the pictures as they are tapped, and sends them with the last. A second tap takes one back.
const form = document.querySelector("[data-picture-password]");
const length = Number(form.dataset.picturePassword);
let tapped = [];

form.addEventListener("click", (event) => {
  const picture = event.target.closest("button");
  if (!picture || tapped.length === length) return;
  tapped = tapped.includes(picture) ? tapped.filter((one) => one !== picture) : [...tapped, picture];
  for (const button of form.querySelectorAll("button")) {
    button.dataset.place = tapped.indexOf(button) + 1;
    button.setAttribute("aria-pressed", tapped.includes(button));
  }
  if (tapped.length === length) {
    form.elements.pictures.value = tapped.map((one) => one.value).join(" ");
    form.submit();
  }
});
