/**
 * Shrinks a slide that is taller than its room, as one with a long reply may be. A saved talk holds this function's
 * source, so it may refer to nothing outside itself.
 */
export function fit(slide: HTMLElement): () => void {
  const room = slide.parentElement!;
  const observer = new ResizeObserver(() => {
    slide.style.scale = slide.offsetHeight > room.offsetHeight ? String(room.offsetHeight / slide.offsetHeight) : '';
  });
  observer.observe(slide);
  observer.observe(room);
  return () => observer.disconnect();
}
