# Absent from the backlog, so that a new subject is born while the demo runs.
outlets: [voltbrief, cellreport, gridledger, plantfloor, coastwire]
facts:
  density: "#150-215"
  cold: "#20-45"
  saving: "#18-42"
events:
  - headlines: |
      $company unveils a sodium solid-state battery
      $project cell swaps lithium for sodium
      Sodium cell from $place claims $density Wh/kg
      $partner helps $company build a battery from salt
    leads: |
      $company has shown a solid-state battery that runs on sodium, with no lithium in it at all. The $project cell stores $density watt-hours a kilogram.
      Sodium has arrived in the solid-state battery: $company and $partner presented a working cell, $project, in $place.
      A sodium solid-state battery assembled in $place has reached $density watt-hours a kilogram, according to $company.
      The raw material of $company's newest solid-state battery is sodium, refined by $partner from common salt.
    details: |
      $company {reckons|estimates} that $project will be $saving percent cheaper than its present cells.
      $partner {supplies|makes} the hard carbon in $place and {can deliver in volume|will be ready for large orders} in $months months.
    background: |
      Sodium ions are too large for graphite, so the anode of $project is hard carbon, {baked|made} from {nut shells|wood waste}.
      $company {admits|concedes} that $project is heavier than a lithium cell, which {points to|suits} scooters.
      Visitors to $place saw a $project prototype {light a lamp|turn a fan} after a nail had been driven through it.
      $company {will publish|has promised} the full measurements of $project.
  - headlines: |
      Sodium cells from $company work at minus $cold degrees
      $partner vans finish winter on sodium
      Cold $place trial favours the sodium solid-state battery
      Frost fails to stop $project sodium pack
    leads: |
      A sodium solid-state battery from $company started every morning of a winter trial in $place, at down to minus $cold degrees.
      The delivery firm $partner has run its $place vans on a sodium solid-state battery since the first frost, and has asked $company for more.
      Cold weather may be where sodium wins. $company's $project solid-state battery needed no heater at minus $cold degrees in $place.
      Drivers for $partner in $place lost little range this winter, thanks to the sodium solid-state battery that $company lent them.
    details: |
      The $project packs {stood outdoors|were parked in the open} in $place {every night|throughout}.
      $partner {puts|calculates} its saving at $saving percent and {will extend|is prolonging} the trial with $company by $months months.
    background: |
      $partner's older vans lose a third of their range in a $place frost.
      Couriers for $partner {logged|recorded} every cold start and every route through the snow.
      $company {credits|thanks} the hard carbon anode, which takes up sodium even when frozen.
      The depot in $place {switched off|did without} its overnight heaters.
  - headlines: |
      $partner raises $money for sodium cathode works
      Prussian white from $place to feed $company's sodium cells
      Investors turn to the sodium solid-state battery
      Old $place saltworks finds a future in sodium
    leads: |
      $partner has raised $money to make Prussian white in $place, the cathode of the sodium solid-state battery that $company is developing.
      The sodium solid-state battery has its first dedicated supplier: $partner will send cathode powder from $place to $company.
      Investors have put $money into $partner, betting that sodium will undercut lithium in the solid-state battery.
      A disused saltworks in $place will reopen to refine sodium for $company's solid-state battery, its new owner $partner says.
    details: |
      $company {led|joined} the round and {has first call on|gets the first $months months of} the output, {sold as|branded} $project.
      $partner {promises|aims for} a price $saving percent below that of {imported powder|its rivals} once $place is running.
    background: |
      Prussian white, the pigment that $partner makes of iron and sodium, {needs|contains} neither nickel nor cobalt.
      The brine at $place {was last|has not been} pumped for table salt {a generation ago|for a generation}.
      Two pension funds {are|count} among the new shareholders of $partner.
      $partner {must dry|has to dry} the powder with care, since water lodges in its lattice.
  - headlines: |
      Airline $partner clears $company's sodium cells as cargo
      Sodium solid-state battery flies empty from $place
      $company wins air freight permit for $project
      No fire box needed for sodium cells, says $partner
    leads: |
      The airline $partner will carry $company's sodium solid-state battery as ordinary freight, because the cells can travel fully discharged.
      A first pallet of $company's sodium solid-state battery has left $place airport in the hold of a $partner jet.
      Aviation inspectors in $place have let $company send its sodium solid-state battery by air with $partner.
      $partner has struck the sodium solid-state battery from its list of dangerous goods, at the request of $company.
    details: |
      $company {expects|hopes} to pay $saving percent less for freight out of $place.
      The permit covers $project alone, and $partner will review it in $months months.
    background: |
      Inspectors crushed and heated crates of $project in a hangar at $place, and saw no smoke.
      Pilots at $partner had {asked|pressed} for the tests.
      A hard carbon anode {survives|tolerates} being drained to zero volts, which would ruin a lithium cell.
      Until now $project has reached customers abroad by sea.
  - headlines: |
      $partner orders $density sodium scooters for $place
      $company finds a first buyer for its sodium cells
      Rental scooters in $place to run on sodium
      Sodium solid-state battery wins $money scooter order
    leads: |
      The rental firm $partner has ordered $density scooters for $place, each with a sodium solid-state battery from $company.
      $company has sold its sodium solid-state battery to $partner, which hires out scooters in $place.
      Commuters in $place will ride on a sodium solid-state battery, under a scooter order that $partner has placed with $company.
      A scooter order from $partner in $place gives $company the first revenue from its sodium solid-state battery.
    details: |
      $partner will pay $money, and the first scooters reach $place in $months months.
      Riders can swap a $project pack at any of $cold kiosks that $partner runs.
    background: |
      The mayor of $place {banned|barred} lithium scooters from stairwells and trams last year.
      $partner {says|reckons} that a ride will cost no more than a bus ticket.
      With hard carbon and Prussian white inside, a $project pack is too cheap to tempt thieves.
      Mechanics at $partner will fit the packs to the frames that they have.
