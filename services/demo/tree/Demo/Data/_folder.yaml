description: The datasets behind the model Sales, and a logo.
