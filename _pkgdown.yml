template:
  bootstrap: 5

reference:
  - title: Networks
    desc: Read, build, look at and write networks.
    contents: [has_concept("networks")]
  - title: One site
    desc: Indices, completeness and modules, with intervals from the samples.
    contents: [has_concept("one site")]
  - title: Estimates with intervals
    contents: [has_concept("estimates")]
  - title: Tests
    contents: [has_concept("tests")]
  - title: Models and simulation
    contents: [has_concept("models")]
  - title: Block models
    contents: [has_concept("blocks")]
  - title: The package
    contents: [exchnet-package, exchnet_speed]
