export default function* startUp(lab) {
  const place = lab.place();
  yield {
    title: 'Start-up',
    entrants: [place.node, place.dotrig('dotrig --help', ['--help'], { target: 1.8, memory: 100 })],
  };
}
