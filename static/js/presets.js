// A preset fills in a match's form, and shows as pressed for as long as the form says what it does.
import { on } from "./dom.js";

const choicesOf = (button) => JSON.parse(button.dataset.preset);

on("click", "[data-preset]", (button) => {
  const { form } = button;
  const choices = choicesOf(button);
  for (const [name, value] of Object.entries(choices)) {
    form.elements[name].value = value;
    // All of it is meant, also what this tab believes to be stored already.
    form.elements[`initial-${name}`]?.toggleAttribute("disabled", true);
  }
  form.dispatchEvent(new CustomEvent("change", { bubbles: true, detail: { choices } }));
});

on("change", "form", (form) => {
  for (const button of form.querySelectorAll("[data-preset]")) {
    const chosen = Object.entries(choicesOf(button)).every(([name, value]) => form.elements[name].value === value);
    button.setAttribute("aria-pressed", chosen);
  }
});
