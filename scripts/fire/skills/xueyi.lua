sgs.skill("xueyi", { lord = true, compulsory = true }):modify("hand_limit", function(me)
  return 2 * #me.others:filter({ kingdom = "qun" })
end)
