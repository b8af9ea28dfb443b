local vigil = sgs.skill("vigil", { mission = true })

vigil:on("recovered", { success = true })
vigil:on("damage_taken", {
  continues = true,
  failure = function(me)
    me:ask_discard(1)
  end,
})
vigil:modify("attack_range", { state = "succeeded", value = 2 })
