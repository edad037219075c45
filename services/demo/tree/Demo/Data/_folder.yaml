description: The datasets behind the model Sales.
