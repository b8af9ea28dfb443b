local zhuiyi = sgs.skill("zhuiyi")

zhuiyi:on("death", {
  targets = {
    where = function(_, target, _, death)
      return target ~= death.killer
    end,
  },
  run = function(_, _, choice)
    choice.target:draw(zhuiyi.params.cards)
    choice.target:recover(1)
  end,
})
