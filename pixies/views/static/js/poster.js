// Draws a game's result as a picture to share.

import { frame, root } from "./frame.js";

const WIDTH = 1080;
const [MARGIN, HEAD, ROW, RECORD, FOOT] = [70, 400, 140, 56, 150];
const INSIDE = WIDTH - 2 * MARGIN;
const SEASONS = ["#eeb4c4", "#8cc269", "#e8923e", "#cfe6ee"];
const [FOREST, PAPER, GOLD, INK] = ["#1d4231", "#f6f0e1", "#f4dc8a", "#22301f"];
const font = (size) => `700 ${size}px Fraunces, Georgia, serif`;

export async function drawnResult(result, withPhoto) {
  await document.fonts.load(font(40), result.rows.map((row) => row.player).join("")).catch(() => {});
  const canvas = drawn(result, withPhoto && (await cutOut(result.table).catch(() => {})));
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  return new File([blob], "pixies-result.png", { type: blob.type });
}

// The part of the photo that the page shows, and its size on the poster.
async function cutOut({ src, view }) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  const part = view.map((share, index) => share * (index % 2 ? image.height : image.width));
  const scale = INSIDE / Math.max(part[2], part[3]);
  return { image, part, width: part[2] * scale, height: Math.round(part[3] * scale) };
}

function drawn({ headline, note, records, rows }, photo) {
  const afterRows = HEAD + ROW * rows.length;
  const afterRecords = afterRows + RECORD * records.length + 20;
  const height = afterRecords + (photo ? photo.height : 0) + FOOT;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = canvas.getContext("2d");
  const box = (color, ...place) => {
    pen.fillStyle = color;
    pen.beginPath();
    pen.roundRect(...place);
    pen.fill();
  };
  const write = (text, x, y, size, color, textAlign, room = INSIDE) => {
    Object.assign(pen, { font: font(size), fillStyle: color, textAlign, textBaseline: "middle" });
    pen.fillText(text, x, y, room);
  };
  const symbol = (name, x, y, size, strokeStyle) => {
    pen.save();
    pen.transform(size / 24, 0, 0, size / 24, x - size / 2, y - size / 2);
    Object.assign(pen, { strokeStyle, lineWidth: 2, lineCap: "round", lineJoin: "round" });
    pen.stroke(new Path2D(frame.querySelector(`#i-${name} path`).getAttribute("d")));
    pen.restore();
  };

  box(FOREST, 0, 0, WIDTH, height, 0);
  SEASONS.forEach((color, index) => box(color, (index * WIDTH) / 4, 0, WIDTH / 4, 22, 0));
  symbol("crown", WIDTH / 2, 130, 120, GOLD);
  write(headline, WIDTH / 2, 255, 84, PAPER, "center");
  write(note, WIDTH / 2, 335, 36, GOLD, "center");
  rows.forEach((row, index) => {
    const y = HEAD + ROW * (index + 0.5);
    box(row.place === 1 ? GOLD : PAPER, MARGIN, y - 60, INSIDE, 120, 28);
    write(row.place, MARGIN + 50, y, 48, INK, "center");
    box(getComputedStyle(root).getPropertyValue(`--avatar${row.color}`), MARGIN + 100, y - 40, 80, 80, 40);
    symbol(`avatar${row.picture}`, MARGIN + 140, y, 52, "#fff");
    write(row.player, MARGIN + 205, y, 54, INK, "left", 330);
    write(row.rounds.join(" · "), WIDTH - MARGIN - 180, y, 32, INK, "right", 210);
    write(row.total, WIDTH - MARGIN - 30, y, 64, INK, "right", 135);
  });
  records.forEach((record, index) => write(record, WIDTH / 2, afterRows + RECORD * (index + 0.5), 34, GOLD, "center"));
  write("Pixies Scorer", WIDTH / 2, height - FOOT / 2, 40, PAPER, "center");
  if (photo) {
    const place = [(WIDTH - photo.width) / 2, afterRecords, photo.width, photo.height];
    box(PAPER, ...place, 28);
    pen.clip();
    pen.drawImage(photo.image, ...photo.part, ...place);
  }
  return canvas;
}
