sgs.skill("wumou", { compulsory = true }):on("card_used", {
  card = { type = "trick" },
  run = function(me)
    if me:mark("wrath") > 0 and me:choose_option({ "spend_wrath", "lose_hp" }) == "spend_wrath" then
      me:add_mark("wrath", -1)
    else
      me:lose_hp(1)
    end
  end,
})
