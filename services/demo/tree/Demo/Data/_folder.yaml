description: The datasets behind the demo's reports. Open one to build a report of your own.
