local jilue = sgs.skill("jilue")

local patience = { mark = "patience" }

jilue:on("judging", {
  prompt = "guicai",
  cost = patience,
  whose = "any",
  cards = { from = "hand" },
  run = function(_, judgement, choice)
    judgement:replace(choice.card)
  end,
})

jilue:on("damage_taken", {
  prompt = "fangzhu",
  cost = patience,
  targets = { others = true },
  run = function(me, _, choice)
    choice.target:draw(me.lost_hp)
    choice.target:turn_over()
  end,
})

jilue:on("card_used", {
  prompt = "jizhi",
  cost = patience,
  card = { type = "trick" },
  run = function(me)
    me:draw(1)
  end,
})

jilue:active({
  prompt = "wansha",
  cost = patience,
  when = function(me)
    return not me:has_skill("wansha")
  end,
  run = function(me)
    me:gain_skill("wansha", { lasts = "turn" })
  end,
})

jilue:active({
  prompt = "zhiheng",
  cost = patience,
  limit = "phase",
  discard = { min = 1 },
  run = function(me, choice)
    me:draw(#choice.cards)
  end,
})
