sgs.skill("baonue", { lord = true }):on("damage_dealt", {
  whose = "other",
  ask = function(_, damage)
    return damage.source
  end,
  when = function(_, damage)
    return damage.source_kingdom == "qun"
  end,
  run = function(me, damage)
    if damage.source:judge().suit == "spade" then
      me:recover(1)
    end
  end,
})
