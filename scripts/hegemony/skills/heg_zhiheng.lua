sgs.skill("heg_zhiheng"):active({
  limit = "phase",
  discard = {
    min = 1,
    max = function(me)
      return me.max_hp
    end,
  },
  run = function(me, choice)
    me:draw(#choice.cards)
  end,
})
