// Gentle sounds, which are off until a pupil turns them on, and reading aloud.
(() => {
  const board = document.getElementById("board");
  const toggle = document.getElementById("sounds");
  const reader = document.getElementById("read-aloud");
  const TUNES = { right: [660, 880], wrong: [392, 330], win: [523, 659, 784, 1047], turn: [587] };
  const setting = `sounds-${toggle.dataset.owner}`; // by pupil, since tablets are shared
  let audio, lines = [];

  const isOn = () => toggle.getAttribute("aria-pressed") === "true";
  toggle.setAttribute("aria-pressed", sessionStorage.getItem(setting) === "true");
  toggle.addEventListener("click", () => {
    toggle.setAttribute("aria-pressed", !isOn());
    sessionStorage.setItem(setting, isOn());
    play("right");
  });

  function play(tune) {
    if (!isOn() || !TUNES[tune]) return;
    audio ??= new AudioContext();
    audio.resume();
    TUNES[tune].forEach((frequency, place) => {
      const start = audio.currentTime + place * 0.11;
      const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
      const loudness = new GainNode(audio, { gain: 0 });
      loudness.gain.setTargetAtTime(0.12, start, 0.01);
      loudness.gain.setTargetAtTime(0, start + 0.08, 0.06);
      tone.connect(loudness).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.5);
    });
  }

  // Only a voice on the device: any other would send the child's questions to its maker.
  function voice() {
    const language = document.documentElement.lang.toLowerCase();
    const tag = (each) => each.lang.toLowerCase().replace("_", "-");
    const voices = (window.speechSynthesis?.getVoices() ?? []).filter(
      (each) => each.localService && tag(each).startsWith(language.slice(0, 2)));
    return voices.find((each) => tag(each) === language) ?? voices[0];
  }

  function speak(sentences) {
    if (!voice() || !sentences.length) return;
    speechSynthesis.cancel();
    const speech = new SpeechSynthesisUtterance(sentences.join(" "));
    speechSynthesis.speak(Object.assign(speech, { voice: voice(), lang: voice().lang, rate: 0.9 }));
  }

  function offerReading() {
    const isNew = reader.hidden && voice();
    reader.hidden = !voice();
    if (isNew && reader.dataset.always) speak(lines);
  }
  offerReading();
  window.speechSynthesis?.addEventListener("voiceschanged", offerReading);
  reader.addEventListener("click", () => speak(lines));

  board.addEventListener("settled", ({ detail }) => {
    lines = detail.lines;
    if (reader.dataset.always) speak(detail.news);
    if (detail.isNewStep) play(board.querySelector("[data-sound]")?.dataset.sound);
  });
})();
