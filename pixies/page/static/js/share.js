// Shares a link, or a picture of a game's result. Over plain HTTP a browser can only select the one and save the other.

import { root } from "./screen.js";

const WIDTH = 1080;
const [MARGIN, HEAD, ROW, FOOT] = [70, 400, 140, 150];
const SEASONS = ["#eeb4c4", "#8cc269", "#e8923e", "#cfe6ee"];
const [FOREST, PAPER, GOLD, INK] = ["#1d4231", "#f6f0e1", "#f4dc8a", "#22301f"];
const font = (size) => `700 ${size}px Fraunces, Georgia, serif`;

export function shareLink(url, field) {
  field.select();
  (navigator.share?.({ url }) ?? navigator.clipboard?.writeText(url))?.catch(() => {});
}

export async function shareResult(result) {
  await document.fonts.load(font(40), result.rows.map((row) => row.player).join("")).catch(() => {});
  const blob = await new Promise((resolve) => drawn(result).toBlob(resolve));
  const files = [new File([blob], "pixies-result.png", { type: blob.type })];
  try {
    if (navigator.canShare?.({ files })) return await navigator.share({ files });
  } catch (error) {
    if (error.name === "AbortError") return;
  }
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: files[0].name }).click();
}

function drawn({ headline, note, rows }) {
  const height = HEAD + ROW * rows.length + FOOT;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = canvas.getContext("2d");
  const box = (color, ...place) => {
    pen.fillStyle = color;
    pen.beginPath();
    pen.roundRect(...place);
    pen.fill();
  };
  const write = (text, x, y, size, color, textAlign, room) => {
    Object.assign(pen, { font: font(size), fillStyle: color, textAlign, textBaseline: "middle" });
    pen.fillText(text, x, y, room);
  };
  const symbol = (name, x, y, size, strokeStyle) => {
    pen.save();
    pen.transform(size / 24, 0, 0, size / 24, x - size / 2, y - size / 2);
    Object.assign(pen, { strokeStyle, lineWidth: 2, lineCap: "round", lineJoin: "round" });
    pen.stroke(new Path2D(document.querySelector(`#i-${name} path`).getAttribute("d")));
    pen.restore();
  };

  box(FOREST, 0, 0, WIDTH, height, 0);
  SEASONS.forEach((color, index) => box(color, (index * WIDTH) / 4, 0, WIDTH / 4, 22, 0));
  symbol("crown", WIDTH / 2, 130, 120, GOLD);
  write(headline, WIDTH / 2, 255, 84, PAPER, "center", WIDTH - 2 * MARGIN);
  write(note, WIDTH / 2, 335, 36, GOLD, "center");
  rows.forEach((row, index) => {
    const y = HEAD + ROW * (index + 0.5);
    box(row.place === 1 ? GOLD : PAPER, MARGIN, y - 60, WIDTH - 2 * MARGIN, 120, 28);
    write(row.place, MARGIN + 50, y, 48, INK, "center");
    box(getComputedStyle(root).getPropertyValue(`--seat${row.seat}`), MARGIN + 100, y - 40, 80, 80, 40);
    symbol(`seat${row.seat}`, MARGIN + 140, y, 52, "#fff");
    write(row.player, MARGIN + 205, y, 54, INK, "left", 330);
    write(row.rounds.join(" · "), WIDTH - MARGIN - 180, y, 32, INK, "right", 210);
    write(row.total, WIDTH - MARGIN - 30, y, 64, INK, "right", 135);
  });
  write("Pixies Scorer", WIDTH / 2, height - FOOT / 2, 40, PAPER, "center");
  return canvas;
}
