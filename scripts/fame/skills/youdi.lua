sgs.skill("youdi"):on("phase_start", {
  phase = "finish",
  targets = { others = true },
  when = function(me)
    return me:has_cards()
  end,
  run = function(me, _, choice)
    local card = choice.target:choose_from(me, "cards", { discardable = true })
    local is_bait = card and not card:is("slash")
    choice.target:discard(card)
    if is_bait then
      me:take(me:choose_from(choice.target))
    end
  end,
})
