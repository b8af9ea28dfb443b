sgs.skill("wager"):active({
  run = function(me)
    local choice = me:choose_option({ "wager_1", "wager_2" }, { prompt = "wager" })
    me:draw(choice == "wager_2" and 2 or 1)
  end,
})
