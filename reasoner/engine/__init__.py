"""From a program and a situation to what holds: bottom-up evaluation of defeasible rules, stratum by stratum."""
