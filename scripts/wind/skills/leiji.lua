sgs.skill("leiji"):on({ "card_used", "card_responded" }, {
  card = "jink",
  targets = 1,
  run = function(me, _, choice)
    if choice.target:judge().suit == "spade" then
      me:deal_damage(choice.target, 2, { element = "thunder" })
    end
  end,
})
