// Shows only the choices that the chosen mode takes. The server checks them all again.
{
  const form = document.getElementById("assignment-form");
  const { offers, labels, amounts } = JSON.parse(document.getElementById("assignment-choices").text);
  const fields = form.elements;

  // A disabled field is not sent, so what it holds cannot be refused out of sight.
  const show = (name, shown) => {
    fields[name].disabled = !shown;
    fields[name].closest(".field").hidden = !shown;
  };
  const valueOf = (name) => (fields[name].disabled ? "" : fields[name].value);

  // What is already chosen stays, to be refused with the reason rather than dropped unseen.
  const offerOnly = (name, allowed) => {
    for (const option of fields[name].options) {
      option.hidden = option.disabled = !allowed(option.value) && !option.selected;
    }
  };

  const fit = (changed) => {
    const offer = offers[fields.offer.value];
    if (!offer) return;
    if (changed === "offer" && !offer.goals.includes(fields.goal.value)) {
      fields.goal.value = offer.goals[0];
      changed = "goal";
    }
    if (changed === "goal") fields.amount.value = amounts[fields.goal.value];
    if (changed && offer.takes.computers && !offer.computers.includes(fields.computers.value)) {
      fields.computers.value = offer.computers.at(-1);
    }

    show("amount", offer.takes.amount);
    show("goal", offer.takes.amount);
    show("computers", offer.takes.computers);
    show("strength", offer.takes.computers);
    show("skill", offer.takes.skill);
    show("level", offer.takes.level);
    show("target", offer.takes.skill && !valueOf("level"));
    show("accuracy", Boolean(valueOf("level")));
    show("notes", offer.takes.wallet);
    show("wallet", valueOf("notes") === "own");

    const skill = valueOf("skill");
    offerOnly("goal", (goal) => offer.goals.includes(goal));
    offerOnly("computers", (count) => offer.computers.includes(count));
    offerOnly("skill", (key) => offer.levels[key]?.length);
    offerOnly("level", (level) => !level || offer.levels[skill].includes(level));
    for (const option of fields.level.options) option.text = labels[skill][option.value] ?? option.text;
  };

  form.addEventListener("change", (event) => fit(event.target.name));
  // After the browser has put back what was typed before a reload.
  addEventListener("pageshow", () => fit());
  fit();
}
