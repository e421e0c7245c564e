# Stand-ins for a hosted model's first drafts of six of the example's topics. A model wrote them to
# pipeline/prompts/draft.md before it saw any verdict. They are harder than that prompt asks for:
# it prefers the owner's sentences as they stand, and here nearly all are split or reworded.
littles-law:
  "":
    - Little's law ties together three measures of a team's flow, which are work in progress, throughput and cycle time.
    - The relation explains why everything takes longer when more work is started.
  formula:
    - Little's law says that the average number of items in a system equals their average rate of arrival multiplied by the average time that each spends there.
    - For a team, average cycle time equals average work in progress divided by average throughput.
    - Anyone who knows two of the three averages can work out the third.
    - A team can shorten its average cycle time by finishing more items each week or by keeping fewer items in progress.
    - Keeping fewer items in progress is usually easier.
  assumptions:
    - Little's law holds when the system is stable.
    - In a stable system, work leaves at about the rate at which it arrives over the period measured.
    - Every item that starts must eventually leave.
    - Abandoned items must be counted as leaving.
    - The three averages must all use the same start point, finish point and unit of time.
  limits:
    - Applying Little's law to a single item is a common mistake.
    - Because the law relates averages, it cannot tell you when a particular item will finish.
    - Another mistake is assuming that throughput stays fixed however far work in progress is cut.
    - Throughput falls when too few items are in progress, because people run out of things to do.
wip-limits:
  "":
    - Teams finish each item sooner when they keep less work in progress.
    - Setting a limit turns that observation into a rule.
  purpose:
    - A WIP limit is an agreed maximum number of items that may be started but unfinished at one time.
    - A WIP limit can apply to one column of a board or to the whole team.
    - The limit helps because attention goes to fewer items.
    - A WIP limit also exposes problems.
    - With a limit, stuck work soon holds up the team, so everyone has a reason to remove the cause.
  choosing:
    - Choose a first WIP limit by counting the items in progress today and setting the number a little lower.
    - Keep that limit for a few weeks, then lower it again if items still sit untouched for days.
    - The habit of reviewing the number matters more than the first number.
  at-the-limit:
    - When the WIP limit is reached, people should help finish something rather than start something new.
    - People can review a colleague's change, test a feature, or join whoever has the oldest item.
    - Begin with the work that is nearest to done.
    - A team will sometimes have a good reason to exceed its limit.
    - The exception should be agreed openly and written down.
    - No further work should start until the count is back under the limit.
cumulative-flow:
  "":
    - A cumulative flow diagram shows the history of a board on one chart.
    - The diagram is drawn from daily counts of the items in each stage.
  reading:
    - A cumulative flow diagram has time along the bottom and a running total of items up the side.
    - Each line shows how many items have reached one stage of the process so far.
    - The band between two lines holds the items that are now in that stage.
    - The vertical distance between the started line and the finished line is the work in progress on that day.
    - The horizontal distance between the started line and the finished line approximates the average cycle time.
    - Throughput is the slope of the finished line.
  patterns:
    - A widening band means that work is entering a stage faster than it leaves.
    - A flat line shows that nothing reached that stage during the period.
    - A line that climbs in steps means that work moves in batches.
    - A stable process has lines that rise in parallel.
    - Because the diagram shows only totals, one item can be stuck for months inside a band that looks healthy.
cycle-time:
  "":
    - Cycle time tells a team and its customers how long work takes.
    - A team that measures and reports cycle time can make promises from evidence.
  definition:
    - Cycle time is the time between starting an item and finishing it, including all the time it spends waiting.
    - Lead time usually begins earlier, when the request is made.
    - A report should say where its clock starts and stops, because people use the two terms in different ways.
    - Count cycle time in calendar days.
    - Do not stop the clock while an item is blocked.
  percentiles:
    - An average summarises cycle time poorly, because most items finish fairly quickly while a few take far longer.
    - A percentile shows how often a given time is met.
    - If the 85th percentile is 12 days, 85% of the items finished in 12 days or less.
    - Report the 85th percentile beside the median, so that readers see both a typical item and a slow one.
  age:
    - The age of a work item is the time since the unfinished item was started.
    - Cycle time is known only when an item is done.
    - Age can be read every day, while there is still time to act.
    - A daily meeting is more useful when it looks at the oldest items first.
    - The team can decide to put more people on each old item, split it or drop it.
utilisation:
  "":
    - A fully busy team looks efficient, but its work waits a long time.
    - A team has to choose its balance between high utilisation and short waits.
  curve:
    - Utilisation is the share of available time that a person or step spends working.
    - Waiting time does not rise in proportion to utilisation.
    - Waiting time grows slowly at first and then very steeply as utilisation approaches 100%.
  variability:
    - Variability also causes waiting.
    - The wait at any given utilisation is longer the more that arrivals and job sizes vary.
    - A team can reduce variability by splitting its largest jobs.
    - Sharing one queue among several people also helps.
  kingman:
    - Kingman's formula estimates the average wait at a single busy server from utilisation, variability and the average time that a job takes.
    - The variability factor grows with the spread of the gaps between arrivals and of job sizes.
  slack:
    - Slack is capacity that is not promised to anyone.
    - A team keeps slack in order to absorb a surprise and clear the queue afterwards.
    - No single amount of spare capacity suits every team.
    - The less predictable the work and the more costly a delay, the more slack a team needs.
forecasting:
  "":
    - A team can forecast a delivery date without estimating every item.
    - A team's record of finished work already reflects the interruptions and surprises that estimates tend to leave out.
  method:
    - A Monte Carlo simulation replays a team's past throughput in random order to forecast a delivery date.
    - One trial picks past weeks at random and adds up their throughput until it covers the remaining items.
    - Thousands of trials show how likely each outcome is.
  communicating:
    - State a forecast as a date with a probability.
    - A date given by itself will be heard as a promise.
    - The people who rely on a forecast should decide how much certainty they need.
    - An even chance may be enough for an internal plan.
    - A contract calls for much more than an even chance.
  calibration:
    - Calibration is good when events given an 85% chance happen about 85% of the time.
    - One missed date says little about a method.
  pitfalls:
    - A forecast from past data goes wrong when the future no longer resembles the past.
    - The history becomes a poor guide if people join or leave.
    - Running more trials does not fix an unrepresentative history.
    - Forecasts also fail because the list of remaining work gets longer.
    - A forecast that ignores this growth will be too optimistic.
