// Keeps the picker and the typed colour alike. Only the typed one is sent.

const typed = document.getElementById("accent");
const picker = document.getElementById("accent-picker");

picker.addEventListener("input", () => {
  typed.value = picker.value;
});

typed.addEventListener("input", () => {
  const digits = typed.value.trim().replace("#", "");
  if (/^[0-9a-f]{6}$/i.test(digits)) picker.value = `#${digits}`;
});
