local rende = sgs.skill("heg_rende")

rende:active({
  cards = { min = 1, from = "hand" },
  targets = { others = true },
  run = function(me, choice)
    me:give(choice.cards, choice.target)
    local before = me:recall("given") or 0
    local total = before + #choice.cards
    me:remember("given", total, { lasts = "phase" })
    if before < rende.params.cards and total >= rende.params.cards then
      me:recover(1)
    end
  end,
})
