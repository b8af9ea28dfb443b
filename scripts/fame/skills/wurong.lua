sgs.skill("wurong"):active({
  limit = "phase",
  when = function(me)
    return me.hand_size > 0
  end,
  targets = { others = true, holding = "hand" },
  run = function(me, choice)
    local target = choice.target
    local mine = me:choose_cards({ from = "hand", prompt = "show_together" })
    local theirs = target:choose_cards({ from = "hand", prompt = "show_together" })
    if not mine or not theirs then
      return
    end
    me:show(mine)
    target:show(theirs)
    local attacks, dodges = mine:any("slash"), theirs:any("jink")
    if attacks and not dodges then
      me:discard(mine)
      me:deal_damage(target, 1)
    elseif dodges and not attacks then
      me:discard(mine)
      me:take(me:choose_from(target))
    end
  end,
})
