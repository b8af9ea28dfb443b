sgs.skill("xianzhou", { limited = true }):active({
  targets = { others = true },
  when = function(me)
    return #me.equipment > 0
  end,
  run = function(me, choice)
    local receiver, count = choice.target, #me.equipment
    me:give(me.equipment, receiver)
    local reached = receiver.others:filter(function(other)
      return receiver:reaches(other)
    end)
    local repays = #reached == 0
      or me.wounded and receiver:choose_option({ "recover", "damage" }, { prompt = "repay_equipment" }) == "recover"
    if repays then
      me:recover(count)
      return
    end
    local strike = receiver:choose({ targets = { max = count, among = reached }, prompt = "each_takes_damage" })
    for _, victim in ipairs(game:in_action_order(strike and strike.targets or {})) do
      receiver:deal_damage(victim, 1)
    end
  end,
})
