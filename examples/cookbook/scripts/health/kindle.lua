sgs.skill("kindle"):on("dealing_damage", {
  element = "normal",
  run = function(_, damage)
    damage:set_element("fire")
    damage:set_source(nil)
  end,
})
