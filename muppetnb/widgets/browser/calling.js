// Call it by keyboard: 3 presses "30%".
function callByDigit() {
  onWidget("aimed", "keydown", (table, event) => {
    const choices = event.target.closest(".mnb-choices");
    if (!choices || !/^\d$/.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat) [...choices.children].find((button) => button.textContent === `${event.key}0%`)?.click();
  });
}
