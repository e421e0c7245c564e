# A keyword-style map with a central entity. Made up and model-labelled. It is held out: whatever
# decides a query's topic was fixed before it was scored. Only the bar between gap and out was
# chosen with it in view.
entity: Bicycle maintenance
topics:
  wheels:
    Fixing a puncture:
      seeds: [how to fix a bike puncture, patch inner tube, flat bike tyre repair]
      queries: [bike flat tire fix, puncture repair kit how to use, change inner tube road bike, glueless patches any good, slow puncture bicycle, pinch flat repair, find hole in inner tube]
    Bike tyre pressure:
      seeds: [bike tyre pressure chart, road bike psi, how much air in bicycle tires]
      queries: [mtb tire psi for my weight, 28mm tyre pressure, gravel bike pressure calculator, overinflated bike tyres, hybrid bike psi, how often to pump bike tyres, front vs rear pressure cycling]
    Setting up tubeless tyres:
      seeds: [tubeless conversion, how much tubeless sealant, tubeless rim tape]
      queries: [tubeless tyre won't seat, top up sealant how often, tubeless valve leaking, go tubeless without compressor, stans sealant dried up, is road tubeless worth it, tubeless setup mtb]
    Truing a wheel:
      seeds: [how to true a bike wheel, spoke tension, buckled bicycle wheel]
      queries: [bike wheel wobbles side to side, which way to turn spoke key, loose spokes rear wheel, truing stand diy, straighten bent bike rim, wheel dish adjustment, broken spoke replacement]
  drivetrain:
    Cleaning and oiling a chain:
      seeds: [how to clean bike chain, best bike chain lube, degrease bicycle chain]
      queries: [wet vs dry lube, wd40 on bike chain, rusty bike chain fix, how often to oil chain, chain wax vs oil, chain degreaser homemade, squeaky bicycle chain]
    Replacing a chain:
      seeds: [when to replace bike chain, chain wear checker, bike chain length]
      queries: [chain stretch 0.5 or 0.75, how to use chain breaker, quick link removal, how many links 11 speed chain, fit new bicycle chain, snapped bike chain, how many miles does a bike chain last]
    Adjusting a rear derailleur:
      seeds: [index bike gears, rear derailleur limit screws, bike gears skipping]
      queries: [b tension screw, bike won't shift into lowest gear, barrel adjuster which way, shimano rear mech setup, gears clicking when pedalling, slow shifting bicycle, bent derailleur hanger]
    Servicing a bottom bracket:
      seeds: [bottom bracket replacement, creaking bottom bracket, bottom bracket types]
      queries: [press fit vs threaded bb, bb30 creak, hollowtech ii bearings worn, play in bike cranks, square taper bottom bracket removal, bsa thread direction, what bottom bracket do i need]
  brakes:
    Bleeding hydraulic brakes:
      seeds: [bleed shimano brakes, spongy bike brake lever, bike brake bleed kit]
      queries: [sram brake bleed steps, mineral oil vs dot fluid, air in mtb brake line, brake lever pulls to the bar, how often to bleed bicycle brakes, funnel bleed method, change hydraulic brake fluid bike]
    Replacing disc brake pads:
      seeds: [change bike disc brake pads, sintered vs organic pads, worn bike brake pads]
      queries: [minimum pad thickness mtb, bedding in new pads, resin or metal pads, contaminated disc pads, how long do bicycle disc pads last, push pistons back for new pads, which shimano pads fit]
    Adjusting rim brakes:
      seeds: [adjust v brakes, centre caliper brakes, rim brake blocks toe in]
      queries: [v brake rubbing one side, cantilever brake setup, brake blocks touching tyre, tighten brake cable road bike, side pull brake adjustment, linear pull spring tension, squealing rim brakes]
  care:
    Washing a bike:
      seeds: [how to wash a bike, pressure washer on bicycle, best bike cleaner]
      queries: [washing up liquid on bike, clean muddy mountain bike, wash bicycle in apartment, muc off alternative, cleaning matte bike frame, can i hose my ebike, bike cleaning brushes]
gaps: [headset bearing replacement, loose headset bike, adjust threadless headset, how to wrap handlebar tape, best bar tape, replace bike grips, stuck seatpost removal, saddle height, dropper post service, suspension fork service, set sag mtb, rear shock air pressure, remove bike pedals, pedal thread direction, spd cleat position, ebike battery care, store bike for winter, bike torque wrench settings, fit mudguards, carbon frame crack repair, remove cassette lockring, freehub not engaging, best bike repair stand, touch up bike paint, cup and cone hub service]
off_topic: [cheap flights to rome, banana bread recipe, mortgage rates today, python list comprehension, premier league table, how to clean an oven, iphone battery replacement, weather tomorrow, symptoms of flu, best running shoes, fix leaking tap, supply chain management, blood pressure chart, bleeding gums, washing machine won't drain, tax bracket 2026, wheel of fortune, learn spanish online, dog training tips, guitar tuning, netflix login, gold chain for men, how to paint a wall, excel vlookup, car insurance quote]
