// Shows markup that the server has escaped. A plain tap on a link to a clause is followed without reloading the page.
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".rulebook");
  if (root.shown !== data.markup) {
    root.innerHTML = root.shown = data.markup;
    if (data.fromTheTop) root.closest("[data-testid=stMain]")?.scrollTo(0, 0);
  }
  root.onclick = (event) => {
    const link = event.target.closest("a[data-place], a[data-edit]");
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      setTriggerValue(link.dataset.edit ? "edit" : "followed", link.dataset.edit ?? link.dataset.place);
    }
  };
}
