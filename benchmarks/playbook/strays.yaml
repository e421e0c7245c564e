# Model-written passages that answer a section's intent in another sense of its words.
# The first ten are for the example estate's topics.
- topic: cycle-time
  anchor: definition
  title: Washing machine guide
  text: Cycle time is the time a washing machine takes to finish a programme, from filling the drum
    to the last spin. A cotton wash at 60 degrees has a cycle time of about two hours. Lead time is
    the delay set on the timer before the wash starts.
- topic: queues
  anchor: why-queues-form
  title: Airport security
  text: A queue forms in front of the security checkpoint when several flights depart within the same
    hour. Passengers who forget to remove liquids and laptops from their bags cause the queue to grow
    at the scanner.
- topic: bottlenecks
  anchor: finding
  title: Population genetics
  text: The signs of a bottleneck are low genetic diversity and a shortage of rare alleles. Cheetahs
    passed through a population bottleneck about ten thousand years ago, and are still so alike that
    skin grafts between them are not rejected.
- topic: bottlenecks
  anchor: relieving
  title: PC gaming
  text: To get more frames through a bottleneck, lower the resolution or overclock the processor.
    A graphics card that sits at half load while the CPU is at 100% is being held back by the bottleneck.
- topic: batch-size
  anchor: small-batches
  title: Home brewing
  text: The benefits of brewing in small batches are fresher beer and less wasted malt. A small batch
    of five litres ferments in a kitchen cupboard, and a spoiled one costs only a handful of hops.
- topic: batch-size
  anchor: trade-off
  title: Training neural networks
  text: The best batch size is a trade-off between the cost of GPU memory and the noise in the gradient.
    Large batches converge in fewer steps but often generalise worse, so the learning rate is scaled
    with the batch size.
- topic: throughput
  anchor: counting
  title: Network basics
  text: Throughput is the number of bits that a link delivers in a second, and it is counted at the
    receiver. Packet loss and TCP window size keep throughput below the bandwidth of the cable.
- topic: pull-systems
  anchor: push-and-pull
  title: Gym routines
  text: A pull system differs from a push system in the muscles it trains. Push days work the chest,
    shoulders and triceps with presses, while pull days work the back and biceps with rows and chin-ups.
- topic: forecasting
  anchor: pitfalls
  title: Weather
  text: A forecast goes wrong when the atmosphere is unstable, because small errors in temperature
    and pressure grow quickly. Thunderstorms are the hardest weather to forecast from past data.
- topic: blocked-work
  anchor: blocked
  title: Plumbing
  text: When a drain is blocked, pour boiling water down it and use a plunger. If the item that blocked
    the pipe is still stuck, unscrew the trap under the sink.
- topic: zero-downtime
  anchor: canary
  title: Keeping birds
  text: A canary should never be released outdoors, since it cannot find seed in the wild. Limit the
    damage to its feathers by keeping the cage away from draughts.
- topic: large-files
  anchor: how
  title: Metalwork
  text: Large files are handled with both hands, one on the handle and one on the tip. Push the file
    across the steel on the forward stroke only.
- topic: logging
  anchor: practice
  title: Forestry
  text: Good practices for logging include felling trees away from streams, keeping skidders on marked
    trails and replanting within two years of the harvest.
- topic: load-tests
  anchor: purpose
  title: Bridges
  text: A load test is run to prove that a bridge can carry its design weight. Trucks filled with
    gravel are parked on the span while gauges measure how far the girders deflect.
- topic: many-teams
  anchor: attendance
  title: Rugby
  text: Eight forwards from each team take part in a scrum. The hooker and two props form the front
    row, and the scrum-half feeds the ball.
- topic: test-doubles
  anchor: stubs
  title: Wikipedia
  text: A stub is an article that is too short to give encyclopedic coverage of its subject. It is
    enough when it has a sentence of context that other editors can expand.
