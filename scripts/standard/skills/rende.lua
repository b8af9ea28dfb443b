sgs.skill("rende"):active({
  cards = { min = 1, from = "hand" },
  targets = { others = true },
  run = function(me, choice)
    local before = me:recall("given") or 0
    local total = before + #choice.cards
    me:remember("given", total, { lasts = "phase" })
    me:give(choice.cards, choice.target)
    if before < 2 and total >= 2 then
      me:recover(1)
    end
  end,
})
