sgs.card("scrap", {})
