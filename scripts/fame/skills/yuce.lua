local categories = require("categories")

sgs.skill("yuce"):on("damage_taken", {
  cards = { from = "hand" },
  run = function(me, damage, choice)
    me:show(choice.card)
    local source = damage.source
    if source and not categories.discard_other(source, choice.cards, "other_type_or_let_recover") then
      me:recover(1)
    end
  end,
})
