# Model-labelled: where the playbook answers each section, as a pattern over the source's title
# and headings, joined by " > ". Null where it does not.
continuous-integration: {aims: 'Continuous Integration > Goals|^Continuous Integration and Continuous Delivery( > Why CI/CD)?$', build: 'Build Automation|Broken Builds', habits: 'Everyone Commits|Broken Builds|Reporting Build|Deliver Quickly'}
releases: {plan: Release Strategy, environments: 'Environment Promotion$|Release Pipeline', rollback: Rolling-Back}
zero-downtime: {blue-green: Blue-Green, canary: Canary}
gitops: {idea: What is GitOps, reasons: Why should I use GitOps}
dev-containers: {idea: 'What are Dev Containers|Going further$', team: Improve Project}
design-reviews: {value: '^Design Reviews > (Goals|Impact|.*Cost of Change)', async: 'Async Design Reviews.*(Workflow|Goals|Facilitation Guidance|Pull-Requests)$'}
decision-records: {reasons: Why is it Important to Track, contents: 'Record \(ADR\)$'}
trade-studies: {when: Trade Studies > When to Use, steps: Flow of a Trade}
api-design: {decisions: Common API Design, contract: Creating API Contracts}
feasibility: {when: When are Feasibility, outcome: Output of a Feas}
experiments: {tracking: 'Experiment Tracking( Outcomes)?$', evaluation: 'Model Experimentation.*(Model Evaluation|Process Outcomes)'}
telemetry: {kinds: Logs vs Metrics vs Traces, choosing: 'Usage Guidance|Metrics Instead'}
logging: {practice: 'Logging > Best Practices$', privacy: 'Guidance for Privacy|Personally Ident'}
request-tracing: {problem: 'The Need|Microservices( > Motivations)?$', ids: 'Correlation IDs > Solution'}
alerts: {alerts: Guidance for Alerting, dashboards: Dashboard > Best, on-call-pay: null}
disaster-recovery: {objectives: Continuity > Characteristics, means: Continuity > Implementations}
pull-requests: {size: 'Size Guidance|Pull Requests > Best', description: 'Request Description|Properly Describe', feedback: Be Open to Receive}
reviewing: {reading: Understand the Code, quality: 'Quality Pass|Design Pass', tone: 'Be Considerate'}
review-speed: {delays: 'Expedite|Process Guidance > General', measures: 'Measures > Measures|Measuring Code'}
branches: {names: Naming Branches, history: Achieve a Linear, bisect: null}
versions: {meaning: 'Semantic Versioning$|Version Numbers', monorepo: Challenges with Vers}
large-files: {how: '> Git LFS$|Working with Images', drawbacks: Cons of Git LFS}
secrets: {storage: 'Best Practices for Secrets|Secrets Management > General|Keeping Secrets', rotation: '(Why|Applying) Secrets Rotation', leaks: '^Credential Scanning( > (Why|Applying).*)?$|Background'}
threat-models: {purpose: '^Threat Modeling$', steps: Modeling Phases}
dependencies: {reasons: Why Dependency, tools: Scanning Frameworks and Tools}
personal-data: {questions: "5 W|Questions to Consider", rules: Guiding Principles}
sprint-planning: {goal: Sprint Planning > Sprint Goal, choosing: 'Planning > (Stories|Tasks)', sizing: 'Estimation( > Example.*)?$'}
retrospectives: {purpose: 'Ceremonies > Retrospectives$', formats: 'Ceremonies > Retrospectives'}
stand-ups: {agenda: 'Stand-Up$', remote: 'Stand-Up$|Async standup'}
ready-and-done: {ready: '^Definition of Ready($| > What it is)', done: '^Definition of Done($| > Feature)', upkeep: 'Who Writes|Ready be Upd'}
pairing: {pairing: How to Pair Program, swarming: When to Swarm|When to Decide, gains: 'Benefits of Increased|Helps Collab'}
many-teams: {purpose: 'Scrum of Scrums( > Goals)?$', attendance: Scrums > Participation}
pay-bands: {bands: null, raises: null}
unit-tests: {value: Why Unit Test, qualities: '^Unit Testing$|Keep Tests Small', mistakes: Unit Testing.*Things to Avoid}
test-doubles: {stubs: '> Stubs', mocks: '> Mocks', fakes: '> Fakes'}
integration-tests: {purpose: '^Integration Testing( > Why.*| > .*Blocks)?$', approaches: 'Big Bang|Incremental Testing$'}
end-to-end: {purpose: '^E2E Testing( > Why.*)?$', process: Applying the E2E}
contract-tests: {problem: Why Consumer, mechanics: Testing Design}
load-tests: {purpose: '^Load Testing( > Why.*)?$', planning: 'Load Testing > (Planning|Preparation)|Load Testing Design', results: 'Analysis|Report Writing'}
fault-injection: {idea: '^Fault Injection Testing$|Basics|Problem Addr', safety: Best Practices and Advice}
testing-in-production: {probes: '^Synthetic Monitoring Tests($|.*Design)', shadow: '^Shadow Testing( > When to Use)?$', risks: 'Risks$|Practices and Advice'}
mutation-tests: {mutants: null, score: null}
