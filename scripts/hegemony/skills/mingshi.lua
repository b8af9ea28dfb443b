sgs.skill("mingshi", { compulsory = true }):on("taking_damage", {
  when = function(_, damage)
    return damage.source and #damage.source.hidden > 0
  end,
  run = function(_, damage)
    -- Preventing it leaves nothing for armor to add to.
    if damage.amount > 1 then
      damage:add(-1)
    else
      damage:prevent()
    end
  end,
})
