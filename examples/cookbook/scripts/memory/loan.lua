local loan = sgs.skill("loan")
local due = loan:effect("due")

due:on("turn_end", {
  when = function(me)
    return me.others:contains(due.data.holder)
  end,
  run = function(me)
    me:take(due.data)
  end,
})

loan:active({
  limit = "phase",
  cards = { from = "hand" },
  targets = { others = true },
  run = function(me, choice)
    me:give(choice.card, choice.target)
    me:draw(1)
    me:arm(due, { data = choice.card, lasts = "turn" })
  end,
})
