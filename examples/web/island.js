// Makes the cloud: an island about 2 units across, with y up, as an aerial survey might see it.

let seed = 7;
function random() {
  seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
  return (seed >>> 8) / 2 ** 24;
}

const lattice = Float32Array.from({ length: 256 * 256 }, random);
const mix = (a, b, t) => a + (b - a) * t;
const ramp = (value, from, to) => Math.min(1, Math.max(0, (value - from) / (to - from)));

/** Smooth, from 0 to 1. */
function noise(x, z) {
  const [i, j] = [Math.floor(x), Math.floor(z)];
  const ease = (t) => t * t * (3 - 2 * t);
  const at = (di, dj) => lattice[((j + dj) & 255) * 256 + ((i + di) & 255)];
  const u = ease(x - i);
  return mix(mix(at(0, 0), at(1, 0), u), mix(at(0, 1), at(1, 1), u), ease(z - j));
}

/** Ridges that sink towards the rim. The sea is at 0. */
function altitude(x, z) {
  let ridges = 0;
  for (let octave = 0, weight = 0.55, u = 1.9 * x + 11, v = 1.9 * z + 5; octave < 7; octave++) {
    const ridge = 1 - Math.abs(2 * noise(u, v) - 1);
    ridges += weight * ridge * ridge;
    weight *= 0.36 + 0.16 * ridge;
    [u, v] = [1.6 * u + 1.2 * v, 1.6 * v - 1.2 * u];
  }
  const inland = Math.max(0, 1 - (x * x + z * z));
  return 0.56 * (ridges + 0.08) * inland ** 2 - 0.03;
}

const blend = (a, b, t) => [mix(a[0], b[0], t), mix(a[1], b[1], t), mix(a[2], b[2], t)];

function groundColor(height, slope) {
  if (height < 0) {
    return blend([72, 196, 200], [16, 66, 120], ramp(height, 0, -0.03));
  }
  const soil = blend([232, 212, 160], [112, 156, 72], ramp(height, 0.004, 0.014));
  const rock = blend(soil, [146, 130, 120], ramp(height + 0.07 * slope, 0.16, 0.24));
  return blend(rock, [250, 250, 255], ramp(height - 0.03 * slope, 0.23, 0.26));
}

/** `positions` has x, y and z for each point, and `colors` a pixel of an ImageData. */
export function makeIsland() {
  const cells = 540;
  const [trees, pointsPerTree] = [4000, 120];
  const positions = new Float32Array(3 * (36 * cells * cells + trees * pointsPerTree));
  const colors = new Uint32Array(positions.length / 3);
  const bytes = new Uint8ClampedArray(colors.buffer);
  let count = 0;
  function add(x, y, z, color, light) {
    positions[3 * count] = x;
    positions[3 * count + 1] = y;
    positions[3 * count + 2] = z;
    for (let channel = 0; channel < 3; channel++) {
      bytes[4 * count + channel] = color[channel] * light;
    }
    bytes[4 * count++ + 3] = 255;
  }

  // Each cell of the ground is a sloping square, with more points where it is steep.
  const step = 2 / cells;
  for (let z = -1; z < 1; z += step) {
    for (let x = -1; x < 1; x += step) {
      if (x * x + z * z > 1) {
        continue;
      }
      const height = altitude(x, z);
      const slopeX = height < 0 ? 0 : (altitude(x + step, z) - height) / step;
      const slopeZ = height < 0 ? 0 : (altitude(x, z + step) - height) / step;
      const color = groundColor(height, Math.hypot(slopeX, slopeZ));
      const area = Math.hypot(slopeX, slopeZ, 1);
      const sun = (0.62 + 0.7 * slopeX - 0.35 * slopeZ) / area;
      const across = Math.min(6, Math.round(2.5 * Math.sqrt(area)));
      for (let i = 0; i < across * across; i++) {
        const dx = (((i % across) + random()) * step) / across;
        const dz = ((Math.floor(i / across) + random()) * step) / across;
        const y = Math.max(0, height + slopeX * dx + slopeZ * dz);
        add(x + dx, y, z + dz, color, 0.48 + 0.68 * Math.max(0, sun) + 0.05 * random());
      }
    }
  }

  for (let planted = 0; planted < trees;) {
    const [x, z] = [2 * random() - 1, 2 * random() - 1];
    const ground = altitude(x, z);
    if (ground < 0.015 || ground > 0.15 || noise(9 * x, 9 * z) < 0.3 + 0.4 * random()) {
      continue;
    }
    planted++;
    const tall = 0.012 + 0.014 * random();
    const color = blend([36, 104, 64], [104, 146, 52], random());
    for (let i = 0; i < pointsPerTree; i++) {
      const [down, turn] = [Math.sqrt(random()), 2 * Math.PI * random()];
      const [dx, dz] = [0.3 * tall * down * Math.cos(turn), 0.3 * tall * down * Math.sin(turn)];
      add(
        x + dx,
        ground + tall * (1 - down),
        z + dz,
        color,
        1.2 - 0.4 * down - 0.25 * Math.cos(turn),
      );
    }
  }
  return { positions: positions.subarray(0, 3 * count), colors: colors.subarray(0, count) };
}
