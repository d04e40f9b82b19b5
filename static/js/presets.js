// A preset fills in a match's form, and shows as pressed for as long as the form says what it does.
import { on } from "./dom.js";

const choicesOf = (button) => JSON.parse(button.dataset.preset);
// Not `elements[name]`: one of the fields is called "length".
const fieldOf = (form, name) => form.elements.namedItem(name);

on("click", "[data-preset]", (button) => {
  const { form } = button;
  const choices = choicesOf(button);
  for (const [name, value] of Object.entries(choices)) {
    fieldOf(form, name).value = value;
    // All of it is meant, also what this tab believes to be stored already.
    fieldOf(form, `initial-${name}`)?.toggleAttribute("disabled", true);
  }
  form.dispatchEvent(new CustomEvent("change", { bubbles: true, detail: { choices } }));
});

on("change", "form", (form) => {
  for (const button of form.querySelectorAll("[data-preset]")) {
    const chosen = Object.entries(choicesOf(button)).every(([name, value]) => fieldOf(form, name).value === value);
    button.setAttribute("aria-pressed", chosen);
  }
});
