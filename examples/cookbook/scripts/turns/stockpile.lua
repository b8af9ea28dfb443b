sgs.skill("stockpile"):on("phase_changing", {
  phase = "play",
  run = function(_, phase)
    phase:replace("draw")
  end,
})
