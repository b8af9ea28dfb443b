mod whole_api;
