local puppeteer = sgs.skill("puppeteer", { limited = true })
local puppet = puppeteer:effect("puppet")

puppet:modify("decided_by", function()
  return puppet.giver
end)

puppet:modify("hand_visible", {
  when = function(_, query)
    return query.other == puppet.giver
  end,
})

puppet:on("phase_end", {
  phase = "play",
  run = function(me)
    me:disarm(puppet)
  end,
})

puppeteer:active({
  targets = { others = true },
  run = function(_, choice)
    choice.target:arm(puppet)
  end,
})
