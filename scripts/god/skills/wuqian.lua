local wuqian = sgs.skill("wuqian")

local exposed = wuqian:effect("exposed"):modify("armor_ignored")

wuqian:active({
  cost = { mark = "wrath", count = 2 },
  targets = { others = true },
  run = function(me, choice)
    me:gain_skill("wushuang", { lasts = "turn" })
    choice.target:arm(exposed, { lasts = "turn" })
  end,
})
