/**
 * Turns the mouse and fingers on `element` into calls of `on`: point(x, y), turn(dx, dy),
 * zoom(factor), trace(corners) while a lasso is drawn, and select(corners) when it is let go.
 */
export function listen(element, wantsLasso, on) {
  const pressed = new Map();
  let corners = null;

  function spread() {
    const [a, b] = pressed.values();
    return Math.max(1, Math.hypot(a.x - b.x, a.y - b.y));
  }

  element.addEventListener("pointerdown", (event) => {
    const { pointerId, clientX: x, clientY: y } = event;
    if (event.button !== 0) {
      return;
    }
    element.setPointerCapture(pointerId);
    pressed.set(pointerId, { x, y });
    corners = pressed.size === 1 && (event.shiftKey || wantsLasso()) ? [x, y] : null;
    on.trace([]);
    on.point(x, y);
  });

  element.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
    const last = pressed.get(pointerId);
    if (!last) {
      on.point(x, y);
    } else if (pressed.size > 1) {
      const before = spread();
      pressed.set(pointerId, { x, y });
      on.zoom(spread() / before);
    } else {
      pressed.set(pointerId, { x, y });
      if (corners) {
        corners.push(x, y);
        on.trace(corners);
      } else {
        on.turn(x - last.x, y - last.y);
      }
    }
  });

  for (const type of ["pointerup", "pointercancel"]) {
    element.addEventListener(type, ({ pointerId }) => {
      pressed.delete(pointerId);
      if (type === "pointerup" && corners?.length >= 6) {
        on.select(corners);
      }
      corners = null;
      on.trace([]);
    });
  }

  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
      on.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0015))); // A touchpad's pinch has Ctrl.
    },
    { passive: false },
  );
}
