-- Lend hand cards. After their next draw phase's draw, the borrower gives back one more.
local lend = sgs.skill("lend")
local debt = lend:effect("debt")

debt:on("draw_done", {
  once = true,
  run = function(me)
    me:give(me:choose_cards({ count = debt.data + 1, from = "hand" }), debt.giver)
  end,
})

lend:active({
  limit = "phase",
  cards = { min = 1, from = "hand" },
  targets = { others = true },
  run = function(me, choice)
    me:give(choice.cards, choice.target)
    choice.target:arm(debt, { data = #choice.cards })
  end,
})
