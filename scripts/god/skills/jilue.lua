local jilue = sgs.skill("jilue")

local patience = { mark = "patience" }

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

for _, skill in ipairs({ "guicai", "fangzhu", "jizhi", "zhiheng" }) do
  jilue:borrow(skill, { cost = patience })
end
